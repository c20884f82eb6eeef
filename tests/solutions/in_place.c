#include <stdio.h>
#include <string.h>
#define rep(i,n) for(int i=1;i<=n;i++)
int n;
char a[12][12],b[12][12],c[12][12],t[12][12];
void turn()
{
	for(int i=1;i<=n;i++)
		for(int j=1;j<=n;j++)
			t[j][n-i+1]=c[i][j];
	memcpy(c,t,sizeof c);
}
void mirror()
{
	rep(i,n) rep(j,n) t[i][n-j+1]=c[i][j];
	memcpy(c,t,sizeof c);
}
int same(char p[][12],char q[][12])
{
	for(int i=1;i<=n;i++)
	{
		for(int j=1;j<=n;j++)
		{
			if(p[i][j]!=q[i][j]) return 0;
		}
	}
	return 1;
}
int main()
{
	scanf("%d",&n);
	rep(i,n) rep(j,n) scanf(" %c",&a[i][j]);
	rep(i,n) scanf("%s",b[i]+1);
	memcpy(c,a,sizeof c);
	turn();
	if(same(c,b)){printf("1");return 0;}
	turn();
	if(same(c,b)){printf("2");return 0;}
	turn();
	if(same(c,b)){printf("3");return 0;}
	turn();
	mirror();
	if(same(c,b)){printf("4");return 0;}
	turn();
	if(same(c,b)){printf("5");return 0;}
	turn();
	if(same(c,b)){printf("5");return 0;}
	turn();
	if(same(c,b)){printf("5"); return 0;}
	if(same(a,b)){printf("6");return 0;}
	printf("7");
	return 0;
}
